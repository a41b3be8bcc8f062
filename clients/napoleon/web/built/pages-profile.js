import{ask as fe}from"./main.js";import{saveFile as we}from"./main.js";import{button as V,html as J,link as ye,panel as ge}from"./main.js";import{toast as Q}from"./main.js";import{showPage as ve}from"./main.js";import{onDevice as H}from"./main.js";import{connection as P}from"./main.js";import{clearCookie as ke,keepToken as $e}from"./main.js";import{fetchRoute as be}from"./main.js";import{clearGames as Pe,unsentWarning as Se}from"./main.js";import{playerName as Te}from"./main.js";var O=()=>ye("/privacy","What is stored, and who can see it");function K(e,o){async function a(){Q("gathering your data…"),we(await be("me/export","blob",o),`napoleon-${e.id}.zip`)}return ge("Your data",J`<div class="actions">
      ${V("Download my data",a,{icon:"download"})}
      ${V("Delete my player",()=>xe(e),{class:"danger"})}
    </div>`,O())}async function xe(e){let o=J`<p>
      <strong>${Te(e)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    ${await Se(e)}
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;await fe("Delete your player?",o,"Delete for good",async a=>{await ke(),await P.insist("forget",{name:e.name},a).catch(t=>{if(!(t.resent&&P.refusal?.message.includes("deleted")))throw $e(P.token),t}),H.set("token",null),H.set("suggested",null),P.adopt({player:null,token:null}),P.reconnect(),await Pe(e)}),await ve(),Q("your player has been deleted")}import{fullUrl as ne}from"./main.js";import{ask as ie,form as Be,openDialog as Ue}from"./main.js";import{shortDate as We}from"./main.js";import{button as T,field as je,html as p,panel as Ee,svg as Ge,when as L}from"./main.js";import{toast as se}from"./main.js";import{showPage as ce}from"./main.js";import{connection as g}from"./main.js";import{playerName as re,tag as Me}from"./main.js";import{clearGames as Fe,unsentWarning as _e}from"./main.js";import{copyDeviceLink as ze}from"./main.js";import{ask as De}from"./main.js";import{commit as X}from"./main.js";import{button as Re,html as S,when as Ce}from"./main.js";import{toast as qe}from"./main.js";import{showPage as Z}from"./main.js";import{onDevice as D}from"./main.js";import{connection as u,openSocket as Le}from"./main.js";import{refusedWith as ee,ServerError as te,unreachable as Ne}from"./main.js";import{isMe as oe}from"./main.js";import{playerName as B}from"./main.js";import{copyDeviceLink as Ae,noteSuggested as Oe}from"./main.js";var Ye=new RegExp("^(?:[0-9a-z]\\p{Pd}*){8}$","iu"),C=()=>(D.get("former")??[]).filter(({player:e})=>!oe(e));function U({id:e}){let o=C().filter(({player:a})=>a.id!==e);D.set("former",o.length?o:null)}async function q(e,o){let t=(new URLSearchParams(`=${e.replace(/^.*#(token|pair)=/s,"")}`).get("")??"").replace(/[\s"'<>]/g,"").replace(/[^\w-]+$/,"");if(Ye.test(t))return I(await Y("the player who made that code",c=>R(l=>X(c,()=>l("hello",{pair:t})))));if(!t.includes("."))throw new te({code:"bad_request",message:"that is not a device link, nor a code of eight letters and digits"});let{player:n}=await R(s=>s("hello",{token:t}));if(o.throwIfAborted(),oe(n))return qe("you are that player already");let r=await Y(S`<strong>${B(n)}</strong>`,s=>Ie(t,s));Oe(n),I(r)}async function ae({player:e,token:o}){let a=await R(t=>t("hello",{token:o})).catch(async t=>{throw ee(t,"unauthorized")&&(U(e),await Z(),u.emit("signed-out",e)),t});I(await Y(S`<strong>${B(a.player)}</strong>`,async()=>a))}function Y(e,o){let{player:a,refusal:t}=u,n=S`<p>This device will play as ${e}.</p>
    ${Ce(t?.code==="forbidden",()=>S`<p class="quiet">It will forget the banned player.</p>`)}
    ${a&&S`<p class="quiet">
          You can switch back to ${B(a)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${Re("Copy their device link",Ae,{icon:"link"})}</div>`}`;return De("Switch player?",n,"Switch",o)}var Ie=(e,o)=>R(async a=>{let t=await a("hello",{token:e});try{return await X(o,async()=>a("hello",{pair:(await a("pair.new")).code}))}catch(n){if(ee(n,"limit","rate_limited"))return t;throw n}});function I({player:e,token:o}){let a=C();u.player&&u.token&&a.unshift({player:u.player,token:u.token});let t=a.filter(n=>n.player.id!==e.id);D.set("former",t),D.set("token",o),u.reconnect(),Z()}async function R(e){let o=Le(),a=new Promise((n,r)=>o.onclose=()=>r(Ne())),t=n=>Promise.race([a,new Promise(r=>o.addEventListener(n,r,{once:!0}))]);try{return await t("open"),await e(async(n,r)=>{o.send(JSON.stringify({...r,type:n,id:1}));let s=JSON.parse((await t("message")).data);if(s.type!=="ok")throw new te(s);return s})}finally{o.close()}}var W=4,j=async e=>(await g.insist("devices.list",{},e)).devices;function E(e,o){let a=p`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`,t=C();return Ee("Devices",L(e.length,()=>Ve(e,o)),Be(je("Type a code, or paste a device link",a),"Use it here",(n,{link:r})=>q(r,n)),L(t.length,()=>p`<ul class="entries" aria-label="Earlier players on this device">
          ${t.map(Ke)}
        </ul>`))}var Ve=(e,o)=>p`<ul class="entries" aria-label="Your devices">
      ${e.map(({name:a,added_at:t,current:n})=>p`<li>
            <span class="what"
              ><strong>${a||"A device"}</strong
              ><small>Since ${We(t,g.now())}</small></span
            >${L(n,()=>Me("This one"))}
          </li>`)}
    </ul>
    <div class="actions">
      ${T("Add a device",()=>He(e.length,o),{icon:"plus"})}
      ${L(e.length>1,()=>T("Sign out the others",Qe))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${T("Copy device link",ze,{icon:"link"})}`;async function He(e,o){let{code:a,expires_at:t,link:n,qr:r}=await g.request("pair.new",{site:ne("")});o.throwIfAborted();let s=(n??ne("/profile")).replace(/^\w+:\/\/|#.*/g,""),c=Ue("Add a device",p`<p>
        Scan this with the other device, or open <strong class="address">${s}</strong> there and type the
        code.
      </p>
      ${Je(r)}
      <p class="pairing-code">${a}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`),l=i=>{c.open&&se(i),c.close()},d=setTimeout(()=>l("that code has expired"),t-g.now()),h=new AbortController;c.addEventListener("close",()=>{clearTimeout(d),h.abort()});let k=async()=>(await j(o)).length>e&&l("device added");g.on("player",()=>k().catch(()=>{}),h.signal)}function Je(e){let o=e.length+2*W,a=e.flatMap((t,n)=>[...t.matchAll(/1+/g)].map(({0:r,index:s})=>`M${s} ${n+.5}h${r.length}`));return p`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-W} ${-W} ${o} ${o}"
  >
    ${Ge`<path d=${a.join("")} />`}
  </svg>`}async function Qe(){let e=p`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;await ie("Sign out the others?",e,"Sign out",o=>g.insist("devices.clear",{},o)),await ce(),se("your other devices are signed out")}function Ke(e){async function o(){let a=p`<p>
        To play as ${re(e.player)} here again, you will need a code or a device link.
      </p>
      ${await _e(e.player)}`;await ie("Remove from this device?",a,"Remove",async()=>{await Fe(e.player),U(e.player)}),await ce()}return p`<li>
    <span class="what"><strong>${re(e.player)}</strong><small>Played here before</small></span>
    ${T("Switch back",()=>ae(e))}
    ${T("Remove",o,{icon:"close",class:"icon-only"})}
  </li>`}import{form as Xe}from"./main.js";import{field as Ze,html as et,panel as tt}from"./main.js";import{toast as ot}from"./main.js";import{showPage as at}from"./main.js";import{connection as nt}from"./main.js";import{asPlayer as rt}from"./main.js";function G(e){let o=et`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${e?.name??""}
  />`,a=async t=>{nt.player=t.player,await at(),ot("name saved")};return tt("Name",Xe(Ze("Shown in standings and races",o),"Save name",(t,{name:n})=>rt("rename",{name:n},t),a))}import{challengeList as it}from"./leaderboards.js";import{reportButton as st}from"./pages-game.js";import{columns as ct,figures as lt,gameList as mt,grid as pt,heading as pe,playerName as dt,renderPage as ht,tag as le}from"./main.js";import{ratingPanel as ut}from"./leaderboards.js";import{ownRaces as ft,ownRacesPanel as wt}from"./main.js";import{onOwnRaceChange as yt}from"./main.js";import{seasonsPanels as gt}from"./leaderboards.js";import{serially as vt}from"./main.js";import{count as me,duration as kt}from"./main.js";import{button as $t,html as f,link as F,panel as x,render as bt,when as A}from"./main.js";import{complain as _}from"./main.js";import{remember as Pt,setTitle as de}from"./main.js";import{loadStyle as St}from"./main.js";import{connection as z}from"./main.js";import{get as N,getList as Tt,getVariants as xt}from"./main.js";import{isMe as M,keepCurrent as Dt}from"./main.js";var v=20;async function Rt({root:e,path:o,signal:a}){let t=/^#(token|pair)=/.test(location.hash)&&location.hash;t&&history.replaceState(null,"",location.pathname);let[n]=await Promise.all([xt(),St("account")]);await z.ready();let r=o[1]??z.player?.id;r?await Ct(r,n,e,a):(de("Profile"),ht(e,Lt(a))),t&&q(t,a).catch(_)}async function Ct(e,o,a,t){let n=`players/${encodeURIComponent(e)}`,r={resumable:v,history:v,...history.state?.shown},s=0,c=[],l=[],d=vt(async()=>{let[i,{challenges:m},$,{points:w}]=await Promise.all([N(`${n}?limit=${v+1}`,t),N(`players/${encodeURIComponent(e)}/challengers?limit=${v}`,t),N(`players/${encodeURIComponent(e)}/seasons`,t),N(`players/${encodeURIComponent(e)}/ratings`,t)]);for(let y of["resumable","history"]){let he=ue=>ue.id;r[y]>v&&(i[y]=await Tt(n,{field:y,key:he,count:r[y]+1},t))}M(i)&&([c,l]=await Promise.all([j(t),ft(t)])),de(i.name);let b=(y=s)=>bt(k(i,m,[ut(i,w),gt($,s=y,b)]),a);b()});function h(i,m){let $=()=>{r[m]+=v,Pt({shown:r}),d().catch(_)};return[mt(i[m].slice(0,r[m]),o,"variant","No finished games to show."),A(i[m].length>r[m],()=>$t("Show more",$))]}function k(i,m,$){let w=M(i),b=[wt(l,o),x("Statistics",At(i,o)),$,A(w&&i.resumable.length,()=>x("Games to resume",h(i,"resumable"))),A(m.length,()=>x("Latest challengers",it(m,"",o))),x("History",h(i,"history"))];return f`<div class="page">
      ${pe(w?"Your profile":"Player",dt(i),F(`/tv/${i.id}`,w?"Your TV channel":"Follow on TV"),Nt(i))}
      ${w?qt([G(i),E(c,t),K(i,t)],b):f`<div class="stack">${b}</div>`}
      <div class="actions page-end">${st(i)}${F("/house","House rules","button")}</div>
    </div>`}M({id:e})&&yt(()=>d().catch(_),t),await Dt(e,d,t)}var qt=(e,o)=>f`<div class="columns">
    <div class="aside">${e}</div>
    <div>${o}</div>
  </div>`;function Lt(e){let{refusal:o}=z,[a,t,n]=o?o.code==="forbidden"?["Banned","The host has banned this player","You can still watch. Your games are kept, and come back here if the ban is lifted."]:["Signed out","The server no longer accepts this device's token","Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player."]:["Welcome","No games yet","There is no sign-up. Start any game and you are a player, with your statistics kept here."],r=[A(!o,()=>G(null)),E([],e)];return[pe("Your profile",a),ct([x(t,f`<p>${n}</p>`,O())],r)]}function Nt({streak:e,statistics:o}){let a=t=>Object.values(o).reduce((n,r)=>n+r[t]+r.hinted[t],0);return lt([["Played",a("played")],["Won",a("won")],["Streak",me(e.current,"day")],["Best streak",me(e.best,"day")]])}function At(e,o){let a=(n,{played:r,won:s,fewest_moves:c,best_ms:l},d)=>{let h=l===null?"–":kt(l),k=[r,s,c??"–",d?[h," ",F(`/challenge/${d}`,"Race")]:h];return r?[f`<tr>
            <th scope="row">${n}</th>
            ${k.map(i=>f`<td>${i}</td>`)}
          </tr>`]:[]},t=Object.entries(e.statistics).flatMap(([n,r])=>[...a(o[n].name,r,e.best_games[n]),...a([o[n].name,le("with hints")],r.hinted)]);for(let[n,r]of Object.entries(e.shared))t.push(...a([o[n].name,le("shared")],r));return t.length?pt(["Game","Played","Won","Fewest moves","Best time"],t):f`<p class="empty">Nothing to count yet.</p>`}export{Rt as show};

import{ask as ue}from"./main.js";import{saveFile as fe}from"./main.js";import{button as z,html as V,link as ye,panel as we}from"./main.js";import{toast as J}from"./main.js";import{showPage as ge}from"./main.js";import{onDevice as G}from"./main.js";import{connection as b}from"./main.js";import{clearCookie as ve,keepToken as ke}from"./main.js";import{fetchRoute as $e}from"./main.js";import{playerName as be}from"./main.js";var N=()=>ye("/privacy","What is stored, and who can see it");function Q(e,o){async function r(){J("gathering your data…"),fe(await $e("me/export","blob",o),`napoleon-${e.id}.zip`)}return we("Your data",V`<div class="actions">
      ${z("Download my data",r,{icon:"download"})}
      ${z("Delete my player",()=>Pe(e),{class:"danger"})}
    </div>`,N())}async function Pe(e){let o=V`<p>
      <strong>${be(e)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;await ue("Delete your player?",o,"Delete for good",async r=>{await ve(),await b.insist("forget",{name:e.name},r).catch(t=>{if(!(t.resent&&b.refusal?.message.includes("deleted")))throw ke(b.token),t}),G.set("token",null),G.set("suggested",null),b.adopt({player:null,token:null}),b.reconnect()}),await ge(),J("your player has been deleted")}import{fullUrl as oe}from"./main.js";import{ask as ae,form as Oe,openDialog as Ye}from"./main.js";import{shortDate as Ie}from"./main.js";import{button as S,field as Be,html as d,panel as Ue,svg as je,when as C}from"./main.js";import{toast as ne}from"./main.js";import{showPage as ie}from"./main.js";import{connection as g}from"./main.js";import{playerName as re,tag as Ee}from"./main.js";import{copyDeviceLink as Me}from"./main.js";import{ask as Se}from"./main.js";import{commit as H}from"./main.js";import{button as Te,html as P,when as xe}from"./main.js";import{toast as De}from"./main.js";import{showPage as K}from"./main.js";import{onDevice as x}from"./main.js";import{connection as w,openSocket as Re}from"./main.js";import{refusedWith as X,ServerError as Z,unreachable as qe}from"./main.js";import{isMe as ee}from"./main.js";import{playerName as Y}from"./main.js";import{copyDeviceLink as Ce,noteSuggested as Le}from"./main.js";var Ne=new RegExp("^(?:[0-9a-z]\\p{Pd}*){8}$","iu"),R=()=>(x.get("former")??[]).filter(({player:e})=>!ee(e));function I({id:e}){let o=R().filter(({player:r})=>r.id!==e);x.set("former",o.length?o:null)}async function q(e,o){let t=(new URLSearchParams(`=${e.replace(/^.*#(token|pair)=/s,"")}`).get("")??"").replace(/[\s"'<>]/g,"").replace(/[^\w-]+$/,"");if(Ne.test(t))return O(await A("the player who made that code",c=>D(l=>H(c,()=>l("hello",{pair:t})))));if(!t.includes("."))throw new Z({code:"bad_request",message:"that is not a device link, nor a code of eight letters and digits"});let{player:a}=await D(s=>s("hello",{token:t}));if(o.throwIfAborted(),ee(a))return De("you are that player already");let n=await A(P`<strong>${Y(a)}</strong>`,s=>Ae(t,s));Le(a),O(n)}async function te({player:e,token:o}){let r=await D(t=>t("hello",{token:o})).catch(async t=>{throw X(t,"unauthorized")&&(I(e),await K()),t});O(await A(P`<strong>${Y(r.player)}</strong>`,async()=>r))}function A(e,o){let{player:r,refusal:t}=w,a=P`<p>This device will play as ${e}.</p>
    ${xe(t?.code==="forbidden",()=>P`<p class="quiet">It will forget the banned player.</p>`)}
    ${r&&P`<p class="quiet">
          You can switch back to ${Y(r)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${Te("Copy their device link",Ce,{icon:"link"})}</div>`}`;return Se("Switch player?",a,"Switch",o)}var Ae=(e,o)=>D(async r=>{let t=await r("hello",{token:e});try{return await H(o,async()=>r("hello",{pair:(await r("pair.new")).code}))}catch(a){if(X(a,"limit","rate_limited"))return t;throw a}});function O({player:e,token:o}){let r=R();w.player&&w.token&&r.unshift({player:w.player,token:w.token});let t=r.filter(a=>a.player.id!==e.id);x.set("former",t),x.set("token",o),w.reconnect(),K()}async function D(e){let o=Re(),r=new Promise((a,n)=>o.onclose=()=>n(qe())),t=a=>Promise.race([r,new Promise(n=>o.addEventListener(a,n,{once:!0}))]);try{return await t("open"),await e(async(a,n)=>{o.send(JSON.stringify({...n,type:a,id:1}));let s=JSON.parse((await t("message")).data);if(s.type!=="ok")throw new Z(s);return s})}finally{o.close()}}var B=4,U=async e=>(await g.insist("devices.list",{},e)).devices;function j(e,o){let r=d`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`,t=R();return Ue("Devices",C(e.length,()=>We(e,o)),Oe(Be("Type a code, or paste a device link",r),"Use it here",(a,{link:n})=>q(n,a)),C(t.length,()=>d`<ul class="entries" aria-label="Earlier players on this device">
          ${t.map(Ge)}
        </ul>`))}var We=(e,o)=>d`<ul class="entries" aria-label="Your devices">
      ${e.map(({name:r,added_at:t,current:a})=>d`<li>
            <span class="what"
              ><strong>${r||"A device"}</strong
              ><small>Since ${Ie(t,g.now())}</small></span
            >${C(a,()=>Ee("This one"))}
          </li>`)}
    </ul>
    <div class="actions">
      ${S("Add a device",()=>Fe(e.length,o),{icon:"plus"})}
      ${C(e.length>1,()=>S("Sign out the others",ze))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${S("Copy device link",Me,{icon:"link"})}`;async function Fe(e,o){let{code:r,expires_at:t,link:a,qr:n}=await g.request("pair.new",{site:oe("")});o.throwIfAborted();let s=(a??oe("/profile")).replace(/^\w+:\/\/|#.*/g,""),c=Ye("Add a device",d`<p>
        Scan this with the other device, or open <strong class="address">${s}</strong> there and type the
        code.
      </p>
      ${_e(n)}
      <p class="pairing-code">${r}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`),l=i=>{c.open&&ne(i),c.close()},h=setTimeout(()=>l("that code has expired"),t-g.now()),u=new AbortController;c.addEventListener("close",()=>{clearTimeout(h),u.abort()});let k=async()=>(await U(o)).length>e&&l("device added");g.on("player",()=>k().catch(()=>{}),u.signal)}function _e(e){let o=e.length+2*B,r=e.flatMap((t,a)=>[...t.matchAll(/1+/g)].map(({0:n,index:s})=>`M${s} ${a+.5}h${n.length}`));return d`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-B} ${-B} ${o} ${o}"
  >
    ${je`<path d=${r.join("")} />`}
  </svg>`}async function ze(){let e=d`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;await ae("Sign out the others?",e,"Sign out",o=>g.insist("devices.clear",{},o)),await ie(),ne("your other devices are signed out")}function Ge(e){async function o(){let r=d`<p>
      To play as ${re(e.player)} here again, you will need a code or a device link.
    </p>`;await ae("Remove from this device?",r,"Remove",()=>I(e.player)),await ie()}return d`<li>
    <span class="what"><strong>${re(e.player)}</strong><small>Played here before</small></span>
    ${S("Switch back",()=>te(e))}
    ${S("Remove",o,{icon:"close",class:"icon-only"})}
  </li>`}import{form as Ve}from"./main.js";import{field as Je,html as Qe,panel as He}from"./main.js";import{toast as Ke}from"./main.js";import{showPage as Xe}from"./main.js";import{connection as Ze}from"./main.js";import{asPlayer as et}from"./main.js";function E(e){let o=Qe`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${e?.name??""}
  />`,r=async t=>{Ze.player=t.player,await Xe(),Ke("name saved")};return He("Name",Ve(Je("Shown in standings and races",o),"Save name",(t,{name:a})=>et("rename",{name:a},t),r))}import{challengeList as tt}from"./leaderboards.js";import{columns as ot,figures as rt,gameList as at,grid as nt,heading as le,playerName as it,renderPage as st,tag as se}from"./main.js";import{ownRaces as ct,ownRacesPanel as lt}from"./main.js";import{onOwnRaceChange as mt}from"./main.js";import{seasonsPanels as pt}from"./leaderboards.js";import{serially as dt}from"./main.js";import{count as ce,duration as ht}from"./main.js";import{button as ut,html as y,link as me,panel as T,render as ft,when as L}from"./main.js";import{complain as F}from"./main.js";import{remember as yt,setTitle as pe}from"./main.js";import{loadStyle as wt}from"./main.js";import{connection as _}from"./main.js";import{get as M,getList as gt,getVariants as vt}from"./main.js";import{isMe as W,keepCurrent as kt}from"./main.js";var v=20;async function $t({root:e,path:o,signal:r}){let t=/^#(token|pair)=/.test(location.hash)&&location.hash;t&&history.replaceState(null,"",location.pathname);let[a]=await Promise.all([vt(),wt("account")]);await _.ready();let n=o[1]??_.player?.id;n?await bt(n,a,e,r):(pe("Profile"),st(e,St(r))),t&&q(t,r).catch(F)}async function bt(e,o,r,t){let a=`players/${encodeURIComponent(e)}`,n={resumable:v,history:v,...history.state?.shown},s=0,c=[],l=[],h=dt(async()=>{let[i,{challenges:m},$]=await Promise.all([M(`${a}?limit=${v+1}`,t),M(`players/${encodeURIComponent(e)}/challengers?limit=${v}`,t),M(`players/${encodeURIComponent(e)}/seasons`,t)]);for(let p of["resumable","history"]){let de=he=>he.id;n[p]>v&&(i[p]=await gt(a,{field:p,key:de,count:n[p]+1},t))}W(i)&&([c,l]=await Promise.all([U(t),ct(t)])),pe(i.name);let f=(p=s)=>ft(k(i,m,pt($,s=p,f)),r);f()});function u(i,m){let $=()=>{n[m]+=v,yt({shown:n}),h().catch(F)};return[at(i[m].slice(0,n[m]),o,"variant","No finished games to show."),L(i[m].length>n[m],()=>ut("Show more",$))]}function k(i,m,$){let f=W(i),p=[lt(l,o),T("Statistics",xt(i,o)),$,L(f&&i.resumable.length,()=>T("Games to resume",u(i,"resumable"))),L(m.length,()=>T("Latest challengers",tt(m,"",o))),T("History",u(i,"history"))];return y`<div class="page">
      ${le(f?"Your profile":"Player",it(i),me(`/tv/${i.id}`,f?"Your TV channel":"Follow on TV"),Tt(i))}
      ${f?Pt([E(i),j(c,t),Q(i,t)],p):y`<div class="stack">${p}</div>`}
    </div>`}W({id:e})&&mt(()=>h().catch(F),t),await kt(e,h,t)}var Pt=(e,o)=>y`<div class="columns">
    <div class="aside">${e}</div>
    <div>${o}</div>
  </div>`;function St(e){let{refusal:o}=_,[r,t,a]=o?o.code==="forbidden"?["Banned","The host has banned this player","You can still watch. Your games are kept, and come back here if the ban is lifted."]:["Signed out","The server no longer accepts this device's token","Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player."]:["Welcome","No games yet","There is no sign-up. Start any game and you are a player, with your statistics kept here."],n=[L(!o,()=>E(null)),j([],e)];return[le("Your profile",r),ot([T(t,y`<p>${a}</p>`,N())],n)]}function Tt({streak:e,statistics:o}){let r=t=>Object.values(o).reduce((a,n)=>a+n[t]+n.hinted[t],0);return rt([["Played",r("played")],["Won",r("won")],["Streak",ce(e.current,"day")],["Best streak",ce(e.best,"day")]])}function xt(e,o){let r=(a,{played:n,won:s,fewest_moves:c,best_ms:l},h)=>{let u=l===null?"–":ht(l),k=[n,s,c??"–",h?[u," ",me(`/challenge/${h}`,"Race")]:u];return n?[y`<tr>
            <th scope="row">${a}</th>
            ${k.map(i=>y`<td>${i}</td>`)}
          </tr>`]:[]},t=Object.entries(e.statistics).flatMap(([a,n])=>[...r(o[a].name,n,e.best_games[a]),...r([o[a].name,se("with hints")],n.hinted)]);for(let[a,n]of Object.entries(e.shared))t.push(...r([o[a].name,se("shared")],n));return t.length?nt(["Game","Played","Won","Fewest moves","Best time"],t):y`<p class="empty">Nothing to count yet.</p>`}export{$t as show};

import{ask as ue}from"./main.js";import{saveFile as fe}from"./main.js";import{button as z,html as H,link as we,panel as ye}from"./main.js";import{toast as J}from"./main.js";import{showPage as ge}from"./main.js";import{onDevice as V}from"./main.js";import{connection as b}from"./main.js";import{clearCookie as ve,keepToken as ke}from"./main.js";import{fetchRoute as $e}from"./main.js";import{clearGames as be,unsentWarning as Pe}from"./main.js";import{playerName as Se}from"./main.js";var N=()=>we("/privacy","What is stored, and who can see it");function Q(e,o){async function a(){J("gathering your data…"),fe(await $e("me/export","blob",o),`napoleon-${e.id}.zip`)}return ye("Your data",H`<div class="actions">
      ${z("Download my data",a,{icon:"download"})}
      ${z("Delete my player",()=>Te(e),{class:"danger"})}
    </div>`,N())}async function Te(e){let o=H`<p>
      <strong>${Se(e)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    ${await Pe(e)}
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;await ue("Delete your player?",o,"Delete for good",async a=>{await ve(),await b.insist("forget",{name:e.name},a).catch(t=>{if(!(t.resent&&b.refusal?.message.includes("deleted")))throw ke(b.token),t}),V.set("token",null),V.set("suggested",null),b.adopt({player:null,token:null}),b.reconnect(),await be(e)}),await ge(),J("your player has been deleted")}import{fullUrl as ae}from"./main.js";import{ask as re,form as Be,openDialog as Ie}from"./main.js";import{shortDate as We}from"./main.js";import{button as S,field as Ue,html as d,panel as je,svg as Ee,when as C}from"./main.js";import{toast as ie}from"./main.js";import{showPage as se}from"./main.js";import{connection as g}from"./main.js";import{playerName as ne,tag as Ge}from"./main.js";import{clearGames as Me,unsentWarning as Fe}from"./main.js";import{copyDeviceLink as _e}from"./main.js";import{ask as xe}from"./main.js";import{commit as K}from"./main.js";import{button as De,html as P,when as Re}from"./main.js";import{toast as qe}from"./main.js";import{showPage as X}from"./main.js";import{onDevice as x}from"./main.js";import{connection as w,openSocket as Ce}from"./main.js";import{refusedWith as Z,ServerError as ee,unreachable as Le}from"./main.js";import{isMe as te}from"./main.js";import{playerName as Y}from"./main.js";import{copyDeviceLink as Ne,noteSuggested as Ae}from"./main.js";var Oe=new RegExp("^(?:[0-9a-z]\\p{Pd}*){8}$","iu"),R=()=>(x.get("former")??[]).filter(({player:e})=>!te(e));function B({id:e}){let o=R().filter(({player:a})=>a.id!==e);x.set("former",o.length?o:null)}async function q(e,o){let t=(new URLSearchParams(`=${e.replace(/^.*#(token|pair)=/s,"")}`).get("")??"").replace(/[\s"'<>]/g,"").replace(/[^\w-]+$/,"");if(Oe.test(t))return O(await A("the player who made that code",c=>D(l=>K(c,()=>l("hello",{pair:t})))));if(!t.includes("."))throw new ee({code:"bad_request",message:"that is not a device link, nor a code of eight letters and digits"});let{player:n}=await D(s=>s("hello",{token:t}));if(o.throwIfAborted(),te(n))return qe("you are that player already");let r=await A(P`<strong>${Y(n)}</strong>`,s=>Ye(t,s));Ae(n),O(r)}async function oe({player:e,token:o}){let a=await D(t=>t("hello",{token:o})).catch(async t=>{throw Z(t,"unauthorized")&&(B(e),await X(),w.emit("signed-out",e)),t});O(await A(P`<strong>${Y(a.player)}</strong>`,async()=>a))}function A(e,o){let{player:a,refusal:t}=w,n=P`<p>This device will play as ${e}.</p>
    ${Re(t?.code==="forbidden",()=>P`<p class="quiet">It will forget the banned player.</p>`)}
    ${a&&P`<p class="quiet">
          You can switch back to ${Y(a)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${De("Copy their device link",Ne,{icon:"link"})}</div>`}`;return xe("Switch player?",n,"Switch",o)}var Ye=(e,o)=>D(async a=>{let t=await a("hello",{token:e});try{return await K(o,async()=>a("hello",{pair:(await a("pair.new")).code}))}catch(n){if(Z(n,"limit","rate_limited"))return t;throw n}});function O({player:e,token:o}){let a=R();w.player&&w.token&&a.unshift({player:w.player,token:w.token});let t=a.filter(n=>n.player.id!==e.id);x.set("former",t),x.set("token",o),w.reconnect(),X()}async function D(e){let o=Ce(),a=new Promise((n,r)=>o.onclose=()=>r(Le())),t=n=>Promise.race([a,new Promise(r=>o.addEventListener(n,r,{once:!0}))]);try{return await t("open"),await e(async(n,r)=>{o.send(JSON.stringify({...r,type:n,id:1}));let s=JSON.parse((await t("message")).data);if(s.type!=="ok")throw new ee(s);return s})}finally{o.close()}}var I=4,W=async e=>(await g.insist("devices.list",{},e)).devices;function U(e,o){let a=d`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`,t=R();return je("Devices",C(e.length,()=>ze(e,o)),Be(Ue("Type a code, or paste a device link",a),"Use it here",(n,{link:r})=>q(r,n)),C(t.length,()=>d`<ul class="entries" aria-label="Earlier players on this device">
          ${t.map(Qe)}
        </ul>`))}var ze=(e,o)=>d`<ul class="entries" aria-label="Your devices">
      ${e.map(({name:a,added_at:t,current:n})=>d`<li>
            <span class="what"
              ><strong>${a||"A device"}</strong
              ><small>Since ${We(t,g.now())}</small></span
            >${C(n,()=>Ge("This one"))}
          </li>`)}
    </ul>
    <div class="actions">
      ${S("Add a device",()=>Ve(e.length,o),{icon:"plus"})}
      ${C(e.length>1,()=>S("Sign out the others",Je))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${S("Copy device link",_e,{icon:"link"})}`;async function Ve(e,o){let{code:a,expires_at:t,link:n,qr:r}=await g.request("pair.new",{site:ae("")});o.throwIfAborted();let s=(n??ae("/profile")).replace(/^\w+:\/\/|#.*/g,""),c=Ie("Add a device",d`<p>
        Scan this with the other device, or open <strong class="address">${s}</strong> there and type the
        code.
      </p>
      ${He(r)}
      <p class="pairing-code">${a}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`),l=i=>{c.open&&ie(i),c.close()},h=setTimeout(()=>l("that code has expired"),t-g.now()),u=new AbortController;c.addEventListener("close",()=>{clearTimeout(h),u.abort()});let k=async()=>(await W(o)).length>e&&l("device added");g.on("player",()=>k().catch(()=>{}),u.signal)}function He(e){let o=e.length+2*I,a=e.flatMap((t,n)=>[...t.matchAll(/1+/g)].map(({0:r,index:s})=>`M${s} ${n+.5}h${r.length}`));return d`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-I} ${-I} ${o} ${o}"
  >
    ${Ee`<path d=${a.join("")} />`}
  </svg>`}async function Je(){let e=d`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;await re("Sign out the others?",e,"Sign out",o=>g.insist("devices.clear",{},o)),await se(),ie("your other devices are signed out")}function Qe(e){async function o(){let a=d`<p>
        To play as ${ne(e.player)} here again, you will need a code or a device link.
      </p>
      ${await Fe(e.player)}`;await re("Remove from this device?",a,"Remove",async()=>{await Me(e.player),B(e.player)}),await se()}return d`<li>
    <span class="what"><strong>${ne(e.player)}</strong><small>Played here before</small></span>
    ${S("Switch back",()=>oe(e))}
    ${S("Remove",o,{icon:"close",class:"icon-only"})}
  </li>`}import{form as Ke}from"./main.js";import{field as Xe,html as Ze,panel as et}from"./main.js";import{toast as tt}from"./main.js";import{showPage as ot}from"./main.js";import{connection as at}from"./main.js";import{asPlayer as nt}from"./main.js";function j(e){let o=Ze`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${e?.name??""}
  />`,a=async t=>{at.player=t.player,await ot(),tt("name saved")};return et("Name",Ke(Xe("Shown in standings and races",o),"Save name",(t,{name:n})=>nt("rename",{name:n},t),a))}import{challengeList as rt}from"./leaderboards.js";import{reportButton as it}from"./pages-game.js";import{columns as st,figures as ct,gameList as lt,grid as mt,heading as me,playerName as pt,renderPage as dt,tag as ce}from"./main.js";import{ownRaces as ht,ownRacesPanel as ut}from"./main.js";import{onOwnRaceChange as ft}from"./main.js";import{seasonsPanels as wt}from"./leaderboards.js";import{serially as yt}from"./main.js";import{count as le,duration as gt}from"./main.js";import{button as vt,html as y,link as M,panel as T,render as kt,when as L}from"./main.js";import{complain as F}from"./main.js";import{remember as $t,setTitle as pe}from"./main.js";import{loadStyle as bt}from"./main.js";import{connection as _}from"./main.js";import{get as E,getList as Pt,getVariants as St}from"./main.js";import{isMe as G,keepCurrent as Tt}from"./main.js";var v=20;async function xt({root:e,path:o,signal:a}){let t=/^#(token|pair)=/.test(location.hash)&&location.hash;t&&history.replaceState(null,"",location.pathname);let[n]=await Promise.all([St(),bt("account")]);await _.ready();let r=o[1]??_.player?.id;r?await Dt(r,n,e,a):(pe("Profile"),dt(e,qt(a))),t&&q(t,a).catch(F)}async function Dt(e,o,a,t){let n=`players/${encodeURIComponent(e)}`,r={resumable:v,history:v,...history.state?.shown},s=0,c=[],l=[],h=yt(async()=>{let[i,{challenges:m},$]=await Promise.all([E(`${n}?limit=${v+1}`,t),E(`players/${encodeURIComponent(e)}/challengers?limit=${v}`,t),E(`players/${encodeURIComponent(e)}/seasons`,t)]);for(let p of["resumable","history"]){let de=he=>he.id;r[p]>v&&(i[p]=await Pt(n,{field:p,key:de,count:r[p]+1},t))}G(i)&&([c,l]=await Promise.all([W(t),ht(t)])),pe(i.name);let f=(p=s)=>kt(k(i,m,wt($,s=p,f)),a);f()});function u(i,m){let $=()=>{r[m]+=v,$t({shown:r}),h().catch(F)};return[lt(i[m].slice(0,r[m]),o,"variant","No finished games to show."),L(i[m].length>r[m],()=>vt("Show more",$))]}function k(i,m,$){let f=G(i),p=[ut(l,o),T("Statistics",Lt(i,o)),$,L(f&&i.resumable.length,()=>T("Games to resume",u(i,"resumable"))),L(m.length,()=>T("Latest challengers",rt(m,"",o))),T("History",u(i,"history"))];return y`<div class="page">
      ${me(f?"Your profile":"Player",pt(i),M(`/tv/${i.id}`,f?"Your TV channel":"Follow on TV"),Ct(i))}
      ${f?Rt([j(i),U(c,t),Q(i,t)],p):y`<div class="stack">${p}</div>`}
      <div class="actions page-end">${it(i)}${M("/house","House rules","button")}</div>
    </div>`}G({id:e})&&ft(()=>h().catch(F),t),await Tt(e,h,t)}var Rt=(e,o)=>y`<div class="columns">
    <div class="aside">${e}</div>
    <div>${o}</div>
  </div>`;function qt(e){let{refusal:o}=_,[a,t,n]=o?o.code==="forbidden"?["Banned","The host has banned this player","You can still watch. Your games are kept, and come back here if the ban is lifted."]:["Signed out","The server no longer accepts this device's token","Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player."]:["Welcome","No games yet","There is no sign-up. Start any game and you are a player, with your statistics kept here."],r=[L(!o,()=>j(null)),U([],e)];return[me("Your profile",a),st([T(t,y`<p>${n}</p>`,N())],r)]}function Ct({streak:e,statistics:o}){let a=t=>Object.values(o).reduce((n,r)=>n+r[t]+r.hinted[t],0);return ct([["Played",a("played")],["Won",a("won")],["Streak",le(e.current,"day")],["Best streak",le(e.best,"day")]])}function Lt(e,o){let a=(n,{played:r,won:s,fewest_moves:c,best_ms:l},h)=>{let u=l===null?"–":gt(l),k=[r,s,c??"–",h?[u," ",M(`/challenge/${h}`,"Race")]:u];return r?[y`<tr>
            <th scope="row">${n}</th>
            ${k.map(i=>y`<td>${i}</td>`)}
          </tr>`]:[]},t=Object.entries(e.statistics).flatMap(([n,r])=>[...a(o[n].name,r,e.best_games[n]),...a([o[n].name,ce("with hints")],r.hinted)]);for(let[n,r]of Object.entries(e.shared))t.push(...a([o[n].name,ce("shared")],r));return t.length?mt(["Game","Played","Won","Fewest moves","Best time"],t):y`<p class="empty">Nothing to count yet.</p>`}export{xt as show};
